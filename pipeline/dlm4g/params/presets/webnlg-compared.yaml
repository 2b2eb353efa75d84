# The webnlg preset against every baseline, on every metric, at sizes that suit a CPU.
extends: webnlg
semantic: {metrics: [meteor, bertscore, mauve], bertscore: FacebookAI/roberta-base, lowercase: true}
entailment: {triples: 1000}
baselines:
  finetuned: {t5-small: google-t5/t5-small, gpt2: openai-community/gpt2}
  zero_shot: {flan-t5-base: google/flan-t5-base}
