# The pipeline; docs/pipeline.md describes it. A stage's deps are its data, then the code that it imports, less the
# plumbing that shapes no result (params, errors, files, console, resume, parallel, cluster).
# tests/test_layout.py keeps the lists true.
stages:
  ingest:
    cmd: python -m stages.ingest data/datasets.yaml out/corpus out/ingest.json
    deps: ["${data.path}", data/datasets.yaml, data/phrasebook.yaml,
      stages/ingest.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/align/groups.py,
      pipeline/dlm4g/align/groups.yaml, pipeline/dlm4g/sources/catalogue.py, pipeline/dlm4g/sources/cells.py,
      pipeline/dlm4g/sources/columns.py, pipeline/dlm4g/sources/delimited.py, pipeline/dlm4g/sources/download.py,
      pipeline/dlm4g/sources/formats.py, pipeline/dlm4g/sources/ingest.py, pipeline/dlm4g/sources/jsonl.py,
      pipeline/dlm4g/sources/molecule_files.py, pipeline/dlm4g/sources/molecules.py,
      pipeline/dlm4g/sources/published.py, pipeline/dlm4g/sources/rdf.py, pipeline/dlm4g/sources/rdf_names.py,
      pipeline/dlm4g/sources/read.py, pipeline/dlm4g/sources/rows.py, pipeline/dlm4g/sources/sheets.py,
      pipeline/dlm4g/sources/splits.py, pipeline/dlm4g/sources/starter.py, pipeline/dlm4g/sources/webnlg.py,
      pipeline/dlm4g/text/measures.py, pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py]
    params: [data]
    outs: [out/corpus, out/ingest.json]

  linearize:
    cmd: python -m stages.linearize out/corpus out/pairs
    deps: [out/corpus,
      stages/linearize.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/sources/pairs.py,
      pipeline/dlm4g/text/linearize.py, pipeline/dlm4g/text/measures.py, pipeline/dlm4g/text/names.py,
      pipeline/dlm4g/text/values.py]
    params: [encode.domain]
    outs: [out/pairs]

  aliases:
    cmd: python -m stages.aliases out/pairs out/aliases
    deps: [out/pairs,
      stages/aliases.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/align/aliases.py,
      pipeline/dlm4g/align/context.py, pipeline/dlm4g/align/descriptions.py, pipeline/dlm4g/align/groups.py,
      pipeline/dlm4g/align/groups.yaml, pipeline/dlm4g/align/link.py, pipeline/dlm4g/align/matches.py,
      pipeline/dlm4g/align/quality.py, pipeline/dlm4g/align/shards.py, pipeline/dlm4g/text/measures.py,
      pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/words.py]
    params: [aliases]
    outs: [out/aliases]

  detector:
    cmd: python -m stages.detector out/pairs out/detector
    deps: [out/pairs,
      stages/detector.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/align/aliases.py,
      pipeline/dlm4g/align/bootstrap.py, pipeline/dlm4g/align/context.py, pipeline/dlm4g/align/descriptions.py,
      pipeline/dlm4g/align/detect.py, pipeline/dlm4g/align/groups.py, pipeline/dlm4g/align/groups.yaml,
      pipeline/dlm4g/align/link.py, pipeline/dlm4g/align/matches.py, pipeline/dlm4g/model/device.py,
      pipeline/dlm4g/text/measures.py, pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py,
      pipeline/dlm4g/text/words.py]
    params: [detector, device]
    outs: [out/detector]

  detect:
    cmd: python -m stages.detect out/pairs out/detector out/mentions
    deps: [out/pairs, out/detector,
      stages/detect.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/align/aliases.py,
      pipeline/dlm4g/align/context.py, pipeline/dlm4g/align/descriptions.py, pipeline/dlm4g/align/detect.py,
      pipeline/dlm4g/align/groups.py, pipeline/dlm4g/align/groups.yaml, pipeline/dlm4g/align/link.py,
      pipeline/dlm4g/align/matches.py, pipeline/dlm4g/align/quality.py, pipeline/dlm4g/align/shards.py,
      pipeline/dlm4g/model/device.py, pipeline/dlm4g/text/measures.py, pipeline/dlm4g/text/names.py,
      pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/words.py]
    params: [detect, device]
    outs: [out/mentions]

  link:
    cmd: python -m stages.link out/pairs out/aliases out/mentions out/alignment
    deps: [out/pairs, out/aliases, out/mentions,
      stages/link.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/align/aliases.py,
      pipeline/dlm4g/align/context.py, pipeline/dlm4g/align/descriptions.py, pipeline/dlm4g/align/groups.py,
      pipeline/dlm4g/align/groups.yaml, pipeline/dlm4g/align/link.py, pipeline/dlm4g/align/matches.py,
      pipeline/dlm4g/align/quality.py, pipeline/dlm4g/align/shards.py, pipeline/dlm4g/text/measures.py,
      pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/words.py]
    params: [link]
    outs: [out/alignment]

  align_report:
    cmd: python -m stages.align_report out/alignment out/detector out/alignment.json
    deps: [out/alignment, out/detector, "${align_report.gold}",
      stages/align_report.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/align/aliases.py,
      pipeline/dlm4g/align/context.py, pipeline/dlm4g/align/descriptions.py, pipeline/dlm4g/align/detect.py,
      pipeline/dlm4g/align/groups.py, pipeline/dlm4g/align/groups.yaml, pipeline/dlm4g/align/link.py,
      pipeline/dlm4g/align/matches.py, pipeline/dlm4g/align/quality.py, pipeline/dlm4g/align/shards.py,
      pipeline/dlm4g/model/device.py, pipeline/dlm4g/sources/cells.py, pipeline/dlm4g/sources/columns.py,
      pipeline/dlm4g/sources/delimited.py, pipeline/dlm4g/sources/formats.py, pipeline/dlm4g/sources/jsonl.py,
      pipeline/dlm4g/sources/molecule_files.py, pipeline/dlm4g/sources/molecules.py,
      pipeline/dlm4g/sources/published.py, pipeline/dlm4g/sources/rdf.py, pipeline/dlm4g/sources/rdf_names.py,
      pipeline/dlm4g/sources/read.py, pipeline/dlm4g/sources/rows.py, pipeline/dlm4g/sources/sheets.py,
      pipeline/dlm4g/sources/splits.py, pipeline/dlm4g/sources/webnlg.py, pipeline/dlm4g/text/measures.py,
      pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/words.py]
    params: [align_report, aliases, detect, link, device]
    outs: [out/alignment.json]

  encode:
    cmd: python -m stages.encode out/alignment out/encoded
    deps: [out/alignment,
      stages/encode.py, pipeline/dlm4g/bundle.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py,
      pipeline/dlm4g/tensors.py, pipeline/dlm4g/diffusion/schedule.py, pipeline/dlm4g/model/denoiser.py,
      pipeline/dlm4g/model/layers.py, pipeline/dlm4g/text/fragments.py, pipeline/dlm4g/text/lexicon.py,
      pipeline/dlm4g/text/linearize.py, pipeline/dlm4g/text/measures.py, pipeline/dlm4g/text/names.py,
      pipeline/dlm4g/text/pieces.py, pipeline/dlm4g/text/plan.py, pipeline/dlm4g/text/predicates.py,
      pipeline/dlm4g/text/pronouns.py, pipeline/dlm4g/text/source.py, pipeline/dlm4g/text/store.py,
      pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/vocabulary.py, pipeline/dlm4g/text/wording.py,
      pipeline/dlm4g/text/words.py, pipeline/dlm4g/training/dataset.py, pipeline/dlm4g/training/encode.py,
      pipeline/dlm4g/training/hiding.py, pipeline/dlm4g/training/shards.py, pipeline/dlm4g/training/start.py,
      pipeline/dlm4g/training/typicality.py, pipeline/dlm4g/training/units.py]
    params: [encode, start]
    outs: [out/encoded]

  planner:
    cmd: python -m stages.planner out/alignment out/planner.json
    deps: [out/alignment,
      stages/planner.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/generation/order.py,
      pipeline/dlm4g/generation/planner.py, pipeline/dlm4g/text/fragments.py, pipeline/dlm4g/text/lexicon.py,
      pipeline/dlm4g/text/linearize.py, pipeline/dlm4g/text/measures.py, pipeline/dlm4g/text/names.py,
      pipeline/dlm4g/text/pieces.py, pipeline/dlm4g/text/plan.py, pipeline/dlm4g/text/predicates.py,
      pipeline/dlm4g/text/pronouns.py, pipeline/dlm4g/text/source.py, pipeline/dlm4g/text/store.py,
      pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/vocabulary.py, pipeline/dlm4g/text/words.py]
    params: [planner, encode.plan, encode.max_triples, start]
    outs: [out/planner.json]

  distil:
    cmd: python -m stages.distil out/corpus out/encoded out/planner.json out/units
    deps: [out/corpus, out/encoded, out/planner.json,
      stages/distil.py, pipeline/dlm4g/bundle.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py,
      pipeline/dlm4g/tensors.py, pipeline/dlm4g/diffusion/noising.py, pipeline/dlm4g/diffusion/schedule.py,
      pipeline/dlm4g/generation/candidates.py, pipeline/dlm4g/generation/draft.py, pipeline/dlm4g/generation/faults.py,
      pipeline/dlm4g/generation/groups.py, pipeline/dlm4g/generation/order.py, pipeline/dlm4g/generation/planner.py,
      pipeline/dlm4g/generation/request.py, pipeline/dlm4g/model/beam.py, pipeline/dlm4g/model/denoiser.py,
      pipeline/dlm4g/model/device.py, pipeline/dlm4g/model/layers.py, pipeline/dlm4g/model/teacher.py,
      pipeline/dlm4g/text/articles.py, pipeline/dlm4g/text/fragments.py, pipeline/dlm4g/text/lexicon.py,
      pipeline/dlm4g/text/linearize.py, pipeline/dlm4g/text/measures.py, pipeline/dlm4g/text/names.py,
      pipeline/dlm4g/text/pieces.py, pipeline/dlm4g/text/plan.py, pipeline/dlm4g/text/predicates.py,
      pipeline/dlm4g/text/pronouns.py, pipeline/dlm4g/text/references.py, pipeline/dlm4g/text/render.py,
      pipeline/dlm4g/text/source.py, pipeline/dlm4g/text/store.py, pipeline/dlm4g/text/values.py,
      pipeline/dlm4g/text/vocabulary.py, pipeline/dlm4g/text/wording.py, pipeline/dlm4g/text/words.py,
      pipeline/dlm4g/training/checkpoint.py, pipeline/dlm4g/training/dataset.py, pipeline/dlm4g/training/distil.py,
      pipeline/dlm4g/training/lessons.py, pipeline/dlm4g/training/loop.py, pipeline/dlm4g/training/objective.py,
      pipeline/dlm4g/training/step.py]
    params: [distil, encode, model, device]
    outs: [out/units]

  init:
    cmd: python -m stages.init out/encoded out/train/0 out/schedule/0.safetensors
    deps: [out/encoded,
      stages/init.py, pipeline/dlm4g/bundle.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tensors.py,
      pipeline/dlm4g/diffusion/schedule.py, pipeline/dlm4g/model/denoiser.py, pipeline/dlm4g/model/layers.py,
      pipeline/dlm4g/text/fragments.py, pipeline/dlm4g/text/lexicon.py, pipeline/dlm4g/text/linearize.py,
      pipeline/dlm4g/text/measures.py, pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/pieces.py,
      pipeline/dlm4g/text/plan.py, pipeline/dlm4g/text/predicates.py, pipeline/dlm4g/text/pronouns.py,
      pipeline/dlm4g/text/source.py, pipeline/dlm4g/text/store.py, pipeline/dlm4g/text/values.py,
      pipeline/dlm4g/text/vocabulary.py, pipeline/dlm4g/text/words.py, pipeline/dlm4g/training/checkpoint.py,
      pipeline/dlm4g/training/start.py]
    params: [encode, model, diffusion, train.seed, start]
    outs: [out/train/0, out/schedule/0.safetensors]

  train:
    foreach: ${rounds}
    do:
      cmd: >-
        python -m stages.train ${key} out/corpus out/encoded out/units out/planner.json out/train/${item.prev}
        out/schedule/${item.prev}.safetensors out/train/${key}
      deps: [out/corpus, out/encoded, out/units, out/planner.json, "out/train/${item.prev}",
        "out/schedule/${item.prev}.safetensors",
        stages/train.py, pipeline/dlm4g/bundle.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py,
        pipeline/dlm4g/tensors.py, pipeline/dlm4g/align/aliases.py, pipeline/dlm4g/align/context.py,
        pipeline/dlm4g/align/descriptions.py, pipeline/dlm4g/align/groups.py, pipeline/dlm4g/align/groups.yaml,
        pipeline/dlm4g/align/link.py, pipeline/dlm4g/align/matches.py, pipeline/dlm4g/diffusion/noising.py,
        pipeline/dlm4g/diffusion/samplers.py, pipeline/dlm4g/diffusion/schedule.py, pipeline/dlm4g/generation,
        pipeline/dlm4g/model/denoiser.py, pipeline/dlm4g/model/device.py, pipeline/dlm4g/model/layers.py,
        pipeline/dlm4g/model/teacher.py, pipeline/dlm4g/sources/cells.py, pipeline/dlm4g/sources/columns.py,
        pipeline/dlm4g/sources/jsonl.py, pipeline/dlm4g/sources/molecules.py, pipeline/dlm4g/sources/objects.py,
        pipeline/dlm4g/sources/published.py, pipeline/dlm4g/sources/rdf.py, pipeline/dlm4g/sources/rdf_names.py,
        pipeline/dlm4g/sources/rows.py, pipeline/dlm4g/sources/splits.py, pipeline/dlm4g/text,
        pipeline/dlm4g/training/checkpoint.py, pipeline/dlm4g/training/dataset.py, pipeline/dlm4g/training/dev.py,
        pipeline/dlm4g/training/loop.py, pipeline/dlm4g/training/objective.py, pipeline/dlm4g/training/step.py]
      params: [encode, model, diffusion, train, device]
      outs: ["out/train/${key}"]

  schedule:
    foreach: ${rounds}
    do:
      cmd: python -m stages.schedule out/encoded out/units out/train/${key} out/schedule/${key}.safetensors
      deps: [out/encoded, out/units, "out/train/${key}",
        stages/schedule.py, pipeline/dlm4g/bundle.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tensors.py,
        pipeline/dlm4g/diffusion/noising.py, pipeline/dlm4g/diffusion/reestimate.py,
        pipeline/dlm4g/diffusion/schedule.py, pipeline/dlm4g/model/denoiser.py, pipeline/dlm4g/model/device.py,
        pipeline/dlm4g/model/layers.py, pipeline/dlm4g/model/teacher.py, pipeline/dlm4g/text/fragments.py,
        pipeline/dlm4g/text/lexicon.py, pipeline/dlm4g/text/linearize.py, pipeline/dlm4g/text/measures.py,
        pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/pieces.py, pipeline/dlm4g/text/plan.py,
        pipeline/dlm4g/text/predicates.py, pipeline/dlm4g/text/pronouns.py, pipeline/dlm4g/text/source.py,
        pipeline/dlm4g/text/store.py, pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/vocabulary.py,
        pipeline/dlm4g/text/words.py, pipeline/dlm4g/training/checkpoint.py, pipeline/dlm4g/training/dataset.py,
        pipeline/dlm4g/training/difficulty.py, pipeline/dlm4g/training/objective.py]
      params: [schedule, encode, model, diffusion, train.precision, device]
      outs: ["out/schedule/${key}.safetensors"]

  export:
    cmd: python -m stages.export out/encoded out/planner.json out/train/${train.rounds} out/bundle
    deps: [out/encoded, out/planner.json, "out/train/${train.rounds}",
      stages/export.py, pipeline/dlm4g/bundle.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tensors.py,
      pipeline/dlm4g/diffusion/schedule.py, pipeline/dlm4g/model/denoiser.py, pipeline/dlm4g/model/layers.py,
      pipeline/dlm4g/text/fragments.py, pipeline/dlm4g/text/lexicon.py, pipeline/dlm4g/text/linearize.py,
      pipeline/dlm4g/text/measures.py, pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/pieces.py,
      pipeline/dlm4g/text/plan.py, pipeline/dlm4g/text/predicates.py, pipeline/dlm4g/text/pronouns.py,
      pipeline/dlm4g/text/source.py, pipeline/dlm4g/text/store.py, pipeline/dlm4g/text/values.py,
      pipeline/dlm4g/text/vocabulary.py, pipeline/dlm4g/text/words.py, pipeline/dlm4g/training/checkpoint.py]
    params: [encode, model, diffusion, sample]
    outs: [out/bundle]

  cases:
    cmd: python -m stages.cases out/corpus out/cases out/baselines/references
    deps: [out/corpus,
      stages/cases.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/systems.py, pipeline/dlm4g/tables.py,
      pipeline/dlm4g/align/groups.py, pipeline/dlm4g/align/groups.yaml, pipeline/dlm4g/metrics/edits.py,
      pipeline/dlm4g/metrics/swaps.py, pipeline/dlm4g/sources/molecules.py, pipeline/dlm4g/text/measures.py,
      pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/words.py]
    params: [cases]
    outs: [out/cases, out/baselines/references]

  sample:
    cmd: python -m stages.sample out/bundle out/cases out/sample
    deps: [out/bundle, out/cases,
      stages/sample.py, pipeline/dlm4g/bundle.py, pipeline/dlm4g/cases.py, pipeline/dlm4g/graph.py,
      pipeline/dlm4g/systems.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/tensors.py, pipeline/dlm4g/align/aliases.py,
      pipeline/dlm4g/align/context.py, pipeline/dlm4g/align/descriptions.py, pipeline/dlm4g/align/groups.py,
      pipeline/dlm4g/align/groups.yaml, pipeline/dlm4g/align/link.py, pipeline/dlm4g/align/matches.py,
      pipeline/dlm4g/diffusion/samplers.py, pipeline/dlm4g/diffusion/schedule.py, pipeline/dlm4g/generation,
      pipeline/dlm4g/model/denoiser.py, pipeline/dlm4g/model/device.py, pipeline/dlm4g/model/layers.py,
      pipeline/dlm4g/sources/cells.py, pipeline/dlm4g/sources/columns.py, pipeline/dlm4g/sources/jsonl.py,
      pipeline/dlm4g/sources/molecules.py, pipeline/dlm4g/sources/objects.py, pipeline/dlm4g/sources/published.py,
      pipeline/dlm4g/sources/rdf.py, pipeline/dlm4g/sources/rdf_names.py, pipeline/dlm4g/sources/rows.py,
      pipeline/dlm4g/sources/splits.py, pipeline/dlm4g/text]
    params: [sample, device]
    outs: [out/sample]

  templates:
    foreach: ${baselines.templates}
    do:
      cmd: python -m stages.templates ${key} out/cases out/baselines/${key}
      deps: [out/cases,
        stages/templates.py, pipeline/dlm4g/cases.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/systems.py,
        pipeline/dlm4g/tables.py, pipeline/dlm4g/baselines/templates.py, pipeline/dlm4g/text/measures.py,
        pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py]
      params: ["baselines.templates.${key}"]
      outs: ["out/baselines/${key}"]

  retrieval:
    foreach: ${baselines.retrieval}
    do:
      cmd: python -m stages.retrieval ${key} out/corpus out/cases out/baselines/${key}
      deps: [out/corpus, out/cases,
        stages/retrieval.py, pipeline/dlm4g/cases.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/systems.py,
        pipeline/dlm4g/tables.py, pipeline/dlm4g/align/groups.py, pipeline/dlm4g/align/groups.yaml,
        pipeline/dlm4g/baselines/retrieval.py, pipeline/dlm4g/sources/molecules.py]
      params: ["baselines.retrieval.${key}"]
      outs: ["out/baselines/${key}"]

  finetune:
    foreach: ${baselines.finetuned}
    do:
      cmd: python -m stages.finetune ${key} out/corpus out/finetuned/${key}
      deps: [out/corpus,
        stages/finetune.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/pretrained.py, pipeline/dlm4g/tables.py,
        pipeline/dlm4g/baselines/finetune.py, pipeline/dlm4g/baselines/peer.py, pipeline/dlm4g/model/device.py,
        pipeline/dlm4g/text/measures.py, pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py]
      params: ["baselines.finetuned.${key}", finetune, device]
      outs: ["out/finetuned/${key}"]

  finetuned:
    foreach: ${baselines.finetuned}
    do:
      cmd: python -m stages.finetuned out/finetuned/${key} out/cases out/baselines/${key}
      deps: ["out/finetuned/${key}", out/cases,
        stages/finetuned.py, pipeline/dlm4g/cases.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/pretrained.py,
        pipeline/dlm4g/systems.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/baselines/finetune.py,
        pipeline/dlm4g/baselines/peer.py, pipeline/dlm4g/model/device.py, pipeline/dlm4g/text/measures.py,
        pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py]
      params: [decoding, device]
      outs: ["out/baselines/${key}"]

  zero_shot:
    foreach: ${baselines.zero_shot}
    do:
      cmd: python -m stages.zero_shot ${key} out/cases out/baselines/${key}
      deps: [out/cases,
        stages/zero_shot.py, pipeline/dlm4g/cases.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/pretrained.py,
        pipeline/dlm4g/systems.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/baselines/peer.py,
        pipeline/dlm4g/baselines/zero_shot.py, pipeline/dlm4g/model/device.py, pipeline/dlm4g/text/measures.py,
        pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py]
      params: ["baselines.zero_shot.${key}", zero_shot, decoding, device]
      outs: ["out/baselines/${key}"]

  file:
    foreach: ${baselines.files}
    do:
      cmd: python -m stages.file ${key} out/cases out/baselines/${key}
      deps: [out/cases, "${item}",
        stages/file.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/systems.py, pipeline/dlm4g/tables.py,
        pipeline/dlm4g/sources/outputs.py]
      outs: ["out/baselines/${key}"]

  # Ours apart from the baselines, so that an experiment on our model does not score those again.
  score:
    foreach: &families
      overlap: {reads: pipeline/dlm4g/metrics/overlap.py, section: version, option: ""}
      semantic: {reads: pipeline/dlm4g/metrics/semantic.py, section: semantic, option: ""}
      grounding: {reads: out/detector, section: version, option: --detector out/detector}
      entailment: {reads: pipeline/dlm4g/metrics/entailment.py, section: entailment, option: ""}
    do:
      cmd: python -m stages.score ${key} out/cases out/sample out/scores/${key}.json ${item.option}
      deps: [out/cases, out/sample, "${item.reads}",
        stages/score.py, pipeline/dlm4g/cases.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/pretrained.py,
        pipeline/dlm4g/systems.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/align/aliases.py,
        pipeline/dlm4g/align/context.py, pipeline/dlm4g/align/descriptions.py, pipeline/dlm4g/align/detect.py,
        pipeline/dlm4g/align/groups.py, pipeline/dlm4g/align/groups.yaml, pipeline/dlm4g/align/link.py,
        pipeline/dlm4g/align/matches.py, pipeline/dlm4g/metrics/bertscore.py, pipeline/dlm4g/metrics/edits.py,
        pipeline/dlm4g/metrics/entailment.py, pipeline/dlm4g/metrics/evaluate.py, pipeline/dlm4g/metrics/grounding.py,
        pipeline/dlm4g/metrics/mauve.py, pipeline/dlm4g/metrics/meteor.py, pipeline/dlm4g/metrics/overlap.py,
        pipeline/dlm4g/metrics/references.py, pipeline/dlm4g/metrics/scores.py, pipeline/dlm4g/metrics/semantic.py,
        pipeline/dlm4g/metrics/swaps.py, pipeline/dlm4g/model/device.py, pipeline/dlm4g/sources/molecules.py,
        pipeline/dlm4g/text/measures.py, pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py,
        pipeline/dlm4g/text/words.py]
      params: ["${item.section}", device]
      outs: ["out/scores/${key}.json"]

  score_baselines:
    foreach: *families
    do:
      cmd: >-
        python -m stages.score ${key} out/cases out/baselines out/scores/baselines-${key}.json --baselines
        ${item.option}
      deps: [out/cases, out/baselines, "${item.reads}",
        stages/score.py, pipeline/dlm4g/cases.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/pretrained.py,
        pipeline/dlm4g/systems.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/align/aliases.py,
        pipeline/dlm4g/align/context.py, pipeline/dlm4g/align/descriptions.py, pipeline/dlm4g/align/detect.py,
        pipeline/dlm4g/align/groups.py, pipeline/dlm4g/align/groups.yaml, pipeline/dlm4g/align/link.py,
        pipeline/dlm4g/align/matches.py, pipeline/dlm4g/metrics/bertscore.py, pipeline/dlm4g/metrics/edits.py,
        pipeline/dlm4g/metrics/entailment.py, pipeline/dlm4g/metrics/evaluate.py, pipeline/dlm4g/metrics/grounding.py,
        pipeline/dlm4g/metrics/mauve.py, pipeline/dlm4g/metrics/meteor.py, pipeline/dlm4g/metrics/overlap.py,
        pipeline/dlm4g/metrics/references.py, pipeline/dlm4g/metrics/scores.py, pipeline/dlm4g/metrics/semantic.py,
        pipeline/dlm4g/metrics/swaps.py, pipeline/dlm4g/model/device.py, pipeline/dlm4g/sources/molecules.py,
        pipeline/dlm4g/text/measures.py, pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py,
        pipeline/dlm4g/text/words.py]
      params: ["${item.section}", baselines, device]
      outs: ["out/scores/baselines-${key}.json"]

  curves:
    cmd: python -m stages.curves out/corpus out/units out/train/${train.rounds} out/schedule out/curves out/training.json
    deps: [out/corpus, out/units, "out/train/${train.rounds}", out/schedule,
      stages/curves.py, pipeline/dlm4g/bundle.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py,
      pipeline/dlm4g/tensors.py, pipeline/dlm4g/diffusion/schedule.py, pipeline/dlm4g/metrics/estimates.py,
      pipeline/dlm4g/metrics/overlap.py, pipeline/dlm4g/metrics/references.py, pipeline/dlm4g/metrics/scores.py,
      pipeline/dlm4g/model/denoiser.py, pipeline/dlm4g/model/layers.py, pipeline/dlm4g/text/fragments.py,
      pipeline/dlm4g/text/lexicon.py, pipeline/dlm4g/text/linearize.py, pipeline/dlm4g/text/measures.py,
      pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/pieces.py, pipeline/dlm4g/text/plan.py,
      pipeline/dlm4g/text/predicates.py, pipeline/dlm4g/text/pronouns.py, pipeline/dlm4g/text/source.py,
      pipeline/dlm4g/text/store.py, pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/vocabulary.py,
      pipeline/dlm4g/text/words.py, pipeline/dlm4g/training/checkpoint.py]
    params: [train.dev_graphs, train.rounds]
    outs: [out/curves, out/training.json]

  aggregate:
    cmd: >-
      python -m stages.aggregate out/cases out/sample out/baselines out/scores out/training.json out/alignment.json
      out/metrics.json out/results.json
    deps: [out/cases, out/sample, out/baselines, out/scores, out/training.json, out/alignment.json,
      stages/aggregate.py, pipeline/dlm4g/cases.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/systems.py,
      pipeline/dlm4g/tables.py, pipeline/dlm4g/metrics/estimates.py, pipeline/dlm4g/metrics/results.py,
      pipeline/dlm4g/metrics/scores.py]
    params: [intervals, baselines]
    outs: [out/results.json]
    metrics: [out/metrics.json]

  report:
    cmd: >-
      python -m stages.report out/cases out/sample out/baselines out/scores out/results.json out/alignment.json
      out/curves out/report
    deps: [out/cases, out/sample, out/baselines, out/scores, out/results.json, out/alignment.json, out/curves,
      stages/report.py, pipeline/dlm4g/cases.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/systems.py,
      pipeline/dlm4g/tables.py, pipeline/dlm4g/align/groups.py, pipeline/dlm4g/align/groups.yaml,
      pipeline/dlm4g/metrics/edits.py, pipeline/dlm4g/metrics/estimates.py, pipeline/dlm4g/metrics/results.py,
      pipeline/dlm4g/metrics/scores.py, pipeline/dlm4g/metrics/swaps.py, pipeline/dlm4g/report/drawing.py,
      pipeline/dlm4g/report/examples.py, pipeline/dlm4g/report/figures.py, pipeline/dlm4g/report/html.py,
      pipeline/dlm4g/report/plots.py, pipeline/dlm4g/report/summary.py, pipeline/dlm4g/sources/molecules.py,
      pipeline/dlm4g/text/measures.py, pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py,
      pipeline/dlm4g/text/words.py]
    params: [cases.split, encode.target]
    outs: [out/report.txt, out/report.html]

plots:
  - out/curves/loss.json: {x: step, y: loss, title: Training loss}
  - out/curves/dev_bleu.json: {x: step, y: bleu_lc, title: Lower-cased BLEU on a dev sample}
  - out/curves/difficulty.json: {x: t, y: round 1, title: Difficulty under the baseline}
  - out/curves/schedule.json: {x: t, y: [baseline, learned], title: Signal kept at each time in the last round}
