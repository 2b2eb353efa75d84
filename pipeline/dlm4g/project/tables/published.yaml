# The figures of Shahane et al., arXiv 2604.24104, by table and corpus. All are of one seed. Its BLEU and chrF++ are of
# variants that it does not state, and stand, times 100, in the columns of our lower-cased ones. Its rows of gains follow
# from these, and are left out. `ours` lists the runs that would repeat a table, as a preset and a data.name.

# Tables 1 to 4. Table 4 gives DLM4G-1 another BERTScore and MAUVE than Table 3 does, so it has two rows.
main:
  published:
    WikiOFGraph:
      DLM4G-2 (63M): {bleu_lc: 65.4, chrf_lc: 84.4, meteor: 0.791, bertscore: 0.963, mauve: 0.981}
      DLM4G-1 (50M): {bleu_lc: 61.9, chrf_lc: 82.3, meteor: 0.688, bertscore: 0.914, mauve: 0.957}
      GPT-2 (124M), fine-tuned: {bleu_lc: 16.6, chrf_lc: 42.8, meteor: 0.487}
      GPT-2 (355M), fine-tuned: {bleu_lc: 28.5, chrf_lc: 57.2, meteor: 0.490}
      T5-small, fine-tuned: {bleu_lc: 38.5, chrf_lc: 68.8, meteor: 0.471}
      T5-large, fine-tuned: {bleu_lc: 65.8, chrf_lc: 80.7, meteor: 0.516, bertscore: 0.926, mauve: 0.980}
      LLaMa-3 (8B), zero-shot: {bleu_lc: 62.2, chrf_lc: 80.1, meteor: 0.781}
      Qwen2.5 (7B), zero-shot: {bleu_lc: 62.2, chrf_lc: 68.1, meteor: 0.743}
      DeepSeek (7B), zero-shot: {bleu_lc: 63.3, chrf_lc: 80.9, meteor: 0.752}
      GPT-o4-mini (8B), zero-shot: {bleu_lc: 64.8, chrf_lc: 84.7, meteor: 0.783, bertscore: 0.960, mauve: 0.983}
      FlowSeq (91M): {bleu_lc: 48.8, meteor: 0.508, bertscore: 0.901, mauve: 0.830}
      DiffuSeq (91M): {bleu_lc: 62.8, meteor: 0.619, bertscore: 0.923, mauve: 0.942}
      SeqDiffuSeq (50M): {bleu_lc: 61.6, meteor: 0.649, bertscore: 0.923, mauve: 0.947}
    GenWiki:
      DLM4G-2 (63M): {bleu_lc: 46.9, chrf_lc: 74.8, meteor: 0.574, bertscore: 0.899, mauve: 0.892}
      DLM4G-1 (50M): {bleu_lc: 40.1, chrf_lc: 66.3, meteor: 0.527, bertscore: 0.857, mauve: 0.841}
      GPT-2 (124M), fine-tuned: {bleu_lc: 28.0, chrf_lc: 46.5, meteor: 0.435}
      GPT-2 (355M), fine-tuned: {bleu_lc: 31.2, chrf_lc: 47.0, meteor: 0.425}
      T5-small, fine-tuned: {bleu_lc: 22.7, chrf_lc: 49.5, meteor: 0.447}
      T5-large, fine-tuned: {bleu_lc: 36.1, chrf_lc: 56.7, meteor: 0.338, bertscore: 0.812, mauve: 0.852}
      LLaMa-3 (8B), zero-shot: {bleu_lc: 46.1, chrf_lc: 70.9, meteor: 0.510}
      Qwen2.5 (7B), zero-shot: {bleu_lc: 46.1, chrf_lc: 69.7, meteor: 0.501}
      DeepSeek (7B), zero-shot: {bleu_lc: 39.1, chrf_lc: 68.8, meteor: 0.533}
      GPT-o4-mini (8B), zero-shot: {bleu_lc: 46.4, chrf_lc: 73.4, meteor: 0.471, bertscore: 0.865, mauve: 0.811}
      Rule-Based: {bleu_lc: 21.9, chrf_lc: 36.0, meteor: 0.397, bertscore: 0.679, mauve: 0.822}
      Direct-Transfer: {bleu_lc: 23.4, chrf_lc: 48.3, meteor: 0.332, bertscore: 0.808, mauve: 0.801}
      Noisy-Supervised: {bleu_lc: 38.4, chrf_lc: 62.3, meteor: 0.414, bertscore: 0.878, mauve: 0.901}
      FlowSeq (91M): {bleu_lc: 13.3, meteor: 0.387, bertscore: 0.855, mauve: 0.672}
      DiffuSeq (91M): {bleu_lc: 43.2, meteor: 0.523, bertscore: 0.861, mauve: 0.717}
      SeqDiffuSeq (50M): {bleu_lc: 43.2, meteor: 0.503, bertscore: 0.857, mauve: 0.759}
      DLM4G-1 (50M), in Table 4: {bleu_lc: 40.1, meteor: 0.527, bertscore: 0.837, mauve: 0.822}
    TekGen:
      DLM4G-2 (63M): {bleu_lc: 25.3, chrf_lc: 52.2, meteor: 0.414, bertscore: 0.847, mauve: 0.820}
      DLM4G-1 (50M): {bleu_lc: 24.7, chrf_lc: 49.3, meteor: 0.375, bertscore: 0.795, mauve: 0.781}
      GPT-2 (124M), fine-tuned: {bleu_lc: 22.6, chrf_lc: 35.8, meteor: 0.208}
      GPT-2 (355M), fine-tuned: {bleu_lc: 22.8, chrf_lc: 36.6, meteor: 0.211}
      T5-small, fine-tuned: {bleu_lc: 18.9, chrf_lc: 35.2, meteor: 0.203}
      T5-large, fine-tuned: {bleu_lc: 19.9, chrf_lc: 37.0, meteor: 0.211, bertscore: 0.789, mauve: 0.803}
      LLaMa-3 (8B), zero-shot: {bleu_lc: 17.6, chrf_lc: 34.1, meteor: 0.251}
      Qwen2.5 (7B), zero-shot: {bleu_lc: 18.2, chrf_lc: 31.2, meteor: 0.234}
      DeepSeek (7B), zero-shot: {bleu_lc: 12.1, chrf_lc: 34.5, meteor: 0.256}
      GPT-o4-mini (8B), zero-shot: {bleu_lc: 12.1, chrf_lc: 32.7, meteor: 0.277, bertscore: 0.652, mauve: 0.751}
      Rule-Based: {bleu_lc: 18.9, chrf_lc: 30.9, meteor: 0.301, bertscore: 0.509, mauve: 0.672}
      ReGen-SCST: {bleu_lc: 21.9, chrf_lc: 38.5, meteor: 0.223, bertscore: 0.698, mauve: 0.719}
      ReGen-CE: {bleu_lc: 19.9, chrf_lc: 37.2, meteor: 0.214, bertscore: 0.612, mauve: 0.701}
      FlowSeq (91M): {bleu_lc: 9.1, meteor: 0.223, bertscore: 0.673, mauve: 0.409}
      DiffuSeq (91M): {bleu_lc: 15.4, meteor: 0.198, bertscore: 0.797, mauve: 0.725}
      SeqDiffuSeq (50M): {bleu_lc: 15.4, meteor: 0.396, bertscore: 0.835, mauve: 0.791}
      DLM4G-1 (50M), in Table 4: {bleu_lc: 24.7, meteor: 0.375, bertscore: 0.823, mauve: 0.811}
  ours:
    - [paper-compared, wikiofgraph]
    - [paper-50m, wikiofgraph]
    - [paper-compared, genwiki]
    - [paper-50m, genwiki]
    - [paper-compared, tekgen]
    - [paper-50m, tekgen]

# Table 5, whose column F1 is its FGT@0.
grounding:
  published:
    WikiOFGraph, 100 graphs:
      DLM4G-2 (63M):
        {entity_recall: 0.82, invented_entities: 1.08, fgt_0_micro: 0.86, fgt_05_micro: 0.83,
          fgt_1_micro: 0.80, esr_published: 0.68}
      DLM4G-1 (50M):
        {entity_recall: 0.80, invented_entities: 2.03, fgt_0_micro: 0.79, fgt_05_micro: 0.74,
          fgt_1_micro: 0.70, esr_published: 0.60}
      T5-large, fine-tuned:
        {entity_recall: 0.81, invented_entities: 1.54, fgt_0_micro: 0.83, fgt_05_micro: 0.79,
          fgt_1_micro: 0.75, esr_published: 0.63}
      T5-small, fine-tuned:
        {entity_recall: 0.58, invented_entities: 3.10, fgt_0_micro: 0.62, fgt_05_micro: 0.56,
          fgt_1_micro: 0.50, esr_published: 0.42}
      GPT-2 (355M), fine-tuned:
        {entity_recall: 0.60, invented_entities: 2.95, fgt_0_micro: 0.65, fgt_05_micro: 0.59,
          fgt_1_micro: 0.53, esr_published: 0.46}
  ours:
    - [paper-compared, wikiofgraph]
    - [paper-50m, wikiofgraph]

# Tables 6 and 13. Only the latter names the corpus.
schedules:
  published:
    WikiOFGraph:
      sqrt: {bleu_lc: 60}
      all: {bleu_lc: 63}
      aligned: {bleu_lc: 65, fgt_05_micro: 0.83, esr_published: 0.68}

mappings:
  published:
    WikiOFGraph:
      linear: {bleu_lc: 65, fgt_05_micro: 0.83, esr_published: 0.68}
      polynomial: {bleu_lc: 61, fgt_05_micro: 0.80, esr_published: 0.61}
      cosine: {bleu_lc: 62, fgt_05_micro: 0.80, esr_published: 0.63}

# Tables 10 to 12. The links are scored on 100 dev pairs.
aliases:
  published:
    WikiOFGraph:
      "2":
        {link_precision: 0.94, link_recall: 0.70, link_f1: 0.80, links_per_pair: 3.9, tokens_aligned: 0.173,
          elements_aligned: 0.751, bleu_lc: 60.3}
      "3":
        {link_precision: 0.92, link_recall: 0.75, link_f1: 0.83, links_per_pair: 4.3, tokens_aligned: 0.205,
          elements_aligned: 0.804, bleu_lc: 60.9}
      "4":
        {link_precision: 0.91, link_recall: 0.77, link_f1: 0.84, links_per_pair: 6.7, tokens_aligned: 0.228,
          elements_aligned: 0.840, bleu_lc: 62.4}
      "5":
        {link_precision: 0.90, link_recall: 0.78, link_f1: 0.83, links_per_pair: 7.4, tokens_aligned: 0.241,
          elements_aligned: 0.863, bleu_lc: 65.1}
    The worked example:
      "5":
        {link_precision: 1.00, link_recall: 1.00, link_f1: 1.00, links_per_pair: 7.0, tokens_aligned: 0.312,
          elements_aligned: 1.000, bleu_lc: 77.3}

steps:
  published: {}

# Table 7.
molecules:
  published:
    M3-20M (360k):
      DLM4G-2 (63M): {bleu_lc: 56.7, chrf_lc: 73.4, meteor: 0.626, bertscore: 0.843, mauve: 0.925}
      DLM4G-1 (50M): {bleu_lc: 53.4, chrf_lc: 71.5, meteor: 0.560, bertscore: 0.816, mauve: 0.901}
      GraphT5 (272M): {bleu_lc: 48.1, chrf_lc: 69.2, meteor: 0.545, bertscore: 0.810, mauve: 0.913}
      GitMol (700M): {bleu_lc: 47.5, chrf_lc: 68.0, meteor: 0.532, bertscore: 0.751, mauve: 0.875}
      MolT5-base (220M): {bleu_lc: 45.2, chrf_lc: 65.1, meteor: 0.510, bertscore: 0.681, mauve: 0.852}
  ours:
    - [m3-20m, m3-20m]

# Table 9, of the training sets.
corpora:
  published:
    WikiOFGraph:
      {pairs: 5850000, relations: 140733, entities: 8200000, triples_least: 1, triples_most: 173, triples_mean: 3.62}
    GenWiki: {pairs: 680000, relations: 287, entities: 86600, triples_least: 1, triples_most: 10, triples_mean: 2.64}
    TekGen:
      {pairs: 6310000, relations: 50861, entities: 4300000, triples_least: 1, triples_most: 54, triples_mean: 1.73}
