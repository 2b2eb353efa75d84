# The pipeline; docs/pipeline.md describes it. A stage's deps are its data, then the code that it imports, less the
# plumbing that shapes no result (params, errors, files, console, resume). tests/test_layout.py keeps the lists true.
stages:
  ingest:
    cmd: python -m stages.ingest data/datasets.yaml out/corpus
    deps: ["${data.path}", data/datasets.yaml, data/phrasebook.yaml,
      stages/ingest.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/sources/catalogue.py,
      pipeline/dlm4g/sources/jsonl.py, pipeline/dlm4g/sources/read.py, pipeline/dlm4g/sources/splits.py,
      pipeline/dlm4g/sources/starter.py, pipeline/dlm4g/sources/webnlg.py, pipeline/dlm4g/text/values.py]
    params: [data]
    outs: [out/corpus]

  linearize:
    cmd: python -m stages.linearize out/corpus out/pairs
    deps: [out/corpus,
      stages/linearize.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/text/linearize.py,
      pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py]
    outs: [out/pairs]

  aliases:
    cmd: python -m stages.aliases out/pairs out/aliases
    deps: [out/pairs,
      stages/aliases.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/align/aliases.py,
      pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/words.py]
    params: [aliases]
    outs: [out/aliases]

  detector:
    cmd: python -m stages.detector out/pairs out/detector
    deps: [out/pairs,
      stages/detector.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/align/aliases.py,
      pipeline/dlm4g/align/bootstrap.py, pipeline/dlm4g/align/context.py, pipeline/dlm4g/align/descriptions.py,
      pipeline/dlm4g/align/detect.py, pipeline/dlm4g/align/link.py, pipeline/dlm4g/align/matches.py,
      pipeline/dlm4g/model/device.py, pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py,
      pipeline/dlm4g/text/words.py]
    params: [detector, device]
    outs: [out/detector]

  detect:
    cmd: python -m stages.detect out/pairs out/detector out/mentions
    deps: [out/pairs, out/detector,
      stages/detect.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/align/detect.py,
      pipeline/dlm4g/model/device.py]
    params: [detect, device]
    outs: [out/mentions]

  link:
    cmd: python -m stages.link out/pairs out/aliases out/mentions out/alignment
    deps: [out/pairs, out/aliases, out/mentions,
      stages/link.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/align/aliases.py,
      pipeline/dlm4g/align/context.py, pipeline/dlm4g/align/descriptions.py, pipeline/dlm4g/align/link.py,
      pipeline/dlm4g/align/matches.py, pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py,
      pipeline/dlm4g/text/words.py]
    params: [link]
    outs: [out/alignment]

  align_report:
    cmd: python -m stages.align_report out/alignment out/detector out/alignment.json
    deps: [out/alignment, out/detector, "${align_report.gold}",
      stages/align_report.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/align/aliases.py,
      pipeline/dlm4g/align/context.py, pipeline/dlm4g/align/descriptions.py, pipeline/dlm4g/align/detect.py,
      pipeline/dlm4g/align/link.py, pipeline/dlm4g/align/matches.py, pipeline/dlm4g/align/quality.py,
      pipeline/dlm4g/model/device.py, pipeline/dlm4g/sources/jsonl.py, pipeline/dlm4g/sources/read.py,
      pipeline/dlm4g/sources/splits.py, pipeline/dlm4g/sources/webnlg.py, pipeline/dlm4g/text/names.py,
      pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/words.py]
    params: [align_report, aliases, detect, link, device]
    outs: [out/alignment.json]

  encode:
    cmd: python -m stages.encode out/alignment out/encoded
    deps: [out/alignment,
      stages/encode.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/tensors.py,
      pipeline/dlm4g/text/lexicon.py, pipeline/dlm4g/text/linearize.py, pipeline/dlm4g/text/names.py,
      pipeline/dlm4g/text/plan.py, pipeline/dlm4g/text/pronouns.py, pipeline/dlm4g/text/source.py,
      pipeline/dlm4g/text/store.py, pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/vocabulary.py,
      pipeline/dlm4g/text/words.py, pipeline/dlm4g/training/dataset.py, pipeline/dlm4g/training/encode.py,
      pipeline/dlm4g/training/units.py]
    params: [encode]
    outs: [out/encoded]

  planner:
    cmd: python -m stages.planner out/alignment out/planner.json
    deps: [out/alignment,
      stages/planner.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/generation/planner.py,
      pipeline/dlm4g/text/lexicon.py, pipeline/dlm4g/text/linearize.py, pipeline/dlm4g/text/names.py,
      pipeline/dlm4g/text/plan.py, pipeline/dlm4g/text/pronouns.py, pipeline/dlm4g/text/source.py,
      pipeline/dlm4g/text/store.py, pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/vocabulary.py,
      pipeline/dlm4g/text/words.py]
    params: [planner, encode.plan, encode.max_triples]
    outs: [out/planner.json]

  init:
    cmd: python -m stages.init out/encoded out/train/0 out/schedule/0.safetensors
    deps: [out/encoded,
      stages/init.py, pipeline/dlm4g/bundle.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tensors.py,
      pipeline/dlm4g/diffusion/schedule.py, pipeline/dlm4g/model/denoiser.py, pipeline/dlm4g/model/layers.py,
      pipeline/dlm4g/text/lexicon.py, pipeline/dlm4g/text/linearize.py, pipeline/dlm4g/text/names.py,
      pipeline/dlm4g/text/plan.py, pipeline/dlm4g/text/pronouns.py, pipeline/dlm4g/text/source.py,
      pipeline/dlm4g/text/store.py, pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/vocabulary.py,
      pipeline/dlm4g/text/words.py, pipeline/dlm4g/training/checkpoint.py]
    params: [encode, model, diffusion, train.seed]
    outs: [out/train/0, out/schedule/0.safetensors]

  train:
    foreach: ${rounds}
    do:
      cmd: >-
        python -m stages.train ${key} out/corpus out/encoded out/planner.json out/train/${item.prev}
        out/schedule/${item.prev}.safetensors out/train/${key}
      deps: [out/corpus, out/encoded, out/planner.json, "out/train/${item.prev}", "out/schedule/${item.prev}.safetensors",
        stages/train.py, pipeline/dlm4g/bundle.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py,
        pipeline/dlm4g/tensors.py, pipeline/dlm4g/align/aliases.py, pipeline/dlm4g/align/context.py,
        pipeline/dlm4g/align/descriptions.py, pipeline/dlm4g/align/link.py, pipeline/dlm4g/align/matches.py,
        pipeline/dlm4g/diffusion/noising.py, pipeline/dlm4g/diffusion/samplers.py, pipeline/dlm4g/diffusion/schedule.py,
        pipeline/dlm4g/generation, pipeline/dlm4g/model, pipeline/dlm4g/text, pipeline/dlm4g/training/checkpoint.py,
        pipeline/dlm4g/training/dataset.py, pipeline/dlm4g/training/dev.py, pipeline/dlm4g/training/loop.py,
        pipeline/dlm4g/training/objective.py]
      params: [encode, model, diffusion, train, device]
      outs: ["out/train/${key}"]

  schedule:
    foreach: ${rounds}
    do:
      cmd: python -m stages.schedule out/encoded out/train/${key} out/schedule/${key}.safetensors
      deps: [out/encoded, "out/train/${key}",
        stages/schedule.py, pipeline/dlm4g/bundle.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tensors.py,
        pipeline/dlm4g/diffusion/noising.py, pipeline/dlm4g/diffusion/reestimate.py,
        pipeline/dlm4g/diffusion/schedule.py, pipeline/dlm4g/model, pipeline/dlm4g/text/lexicon.py,
        pipeline/dlm4g/text/linearize.py, pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/plan.py,
        pipeline/dlm4g/text/pronouns.py, pipeline/dlm4g/text/source.py, pipeline/dlm4g/text/store.py,
        pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/vocabulary.py, pipeline/dlm4g/text/words.py,
        pipeline/dlm4g/training/checkpoint.py, pipeline/dlm4g/training/dataset.py,
        pipeline/dlm4g/training/difficulty.py, pipeline/dlm4g/training/objective.py]
      params: [schedule, encode, model, diffusion, train.precision, device]
      outs: ["out/schedule/${key}.safetensors"]

  export:
    cmd: python -m stages.export out/encoded out/planner.json out/train/${train.rounds} out/bundle
    deps: [out/encoded, out/planner.json, "out/train/${train.rounds}",
      stages/export.py, pipeline/dlm4g/bundle.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tensors.py,
      pipeline/dlm4g/diffusion/schedule.py, pipeline/dlm4g/model/denoiser.py, pipeline/dlm4g/model/layers.py,
      pipeline/dlm4g/text/lexicon.py, pipeline/dlm4g/text/linearize.py, pipeline/dlm4g/text/names.py,
      pipeline/dlm4g/text/plan.py, pipeline/dlm4g/text/pronouns.py, pipeline/dlm4g/text/source.py,
      pipeline/dlm4g/text/store.py, pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/vocabulary.py,
      pipeline/dlm4g/text/words.py, pipeline/dlm4g/training/checkpoint.py]
    params: [encode, model, diffusion, sample]
    outs: [out/bundle]

  cases:
    cmd: python -m stages.cases out/corpus out/cases
    deps: [out/corpus,
      stages/cases.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/metrics/edits.py,
      pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/words.py]
    params: [cases]
    outs: [out/cases]

  sample:
    cmd: python -m stages.sample out/bundle out/cases out/sample
    deps: [out/bundle, out/cases,
      stages/sample.py, pipeline/dlm4g/bundle.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py,
      pipeline/dlm4g/tensors.py, pipeline/dlm4g/align/aliases.py, pipeline/dlm4g/align/context.py,
      pipeline/dlm4g/align/descriptions.py, pipeline/dlm4g/align/link.py, pipeline/dlm4g/align/matches.py,
      pipeline/dlm4g/diffusion/samplers.py, pipeline/dlm4g/diffusion/schedule.py, pipeline/dlm4g/generation,
      pipeline/dlm4g/model, pipeline/dlm4g/text]
    params: [sample, device]
    outs: [out/sample]

  score:
    foreach:
      overlap: {reads: pipeline/dlm4g/metrics/overlap.py, option: ""}
      grounding: {reads: out/detector, option: --detector out/detector}
    do:
      cmd: python -m stages.score ${key} out/cases out/sample out/scores/${key}.json ${item.option}
      deps: [out/cases, out/sample, "${item.reads}",
        stages/score.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/align/aliases.py,
        pipeline/dlm4g/align/context.py, pipeline/dlm4g/align/descriptions.py, pipeline/dlm4g/align/detect.py,
        pipeline/dlm4g/align/link.py, pipeline/dlm4g/align/matches.py, pipeline/dlm4g/metrics/grounding.py,
        pipeline/dlm4g/metrics/overlap.py, pipeline/dlm4g/metrics/scores.py, pipeline/dlm4g/model/device.py,
        pipeline/dlm4g/text/names.py, pipeline/dlm4g/text/values.py, pipeline/dlm4g/text/words.py]
      params: [device]
      outs: ["out/scores/${key}.json"]

  curves:
    cmd: >-
      python -m stages.curves out/corpus out/train/${train.rounds} out/schedule/${train.rounds}.safetensors out/curves
      out/training.json
    deps: [out/corpus, "out/train/${train.rounds}", "out/schedule/${train.rounds}.safetensors",
      stages/curves.py, pipeline/dlm4g/bundle.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py,
      pipeline/dlm4g/tensors.py, pipeline/dlm4g/align/aliases.py, pipeline/dlm4g/align/context.py,
      pipeline/dlm4g/align/descriptions.py, pipeline/dlm4g/align/link.py, pipeline/dlm4g/align/matches.py,
      pipeline/dlm4g/diffusion/samplers.py, pipeline/dlm4g/diffusion/schedule.py, pipeline/dlm4g/generation,
      pipeline/dlm4g/metrics/overlap.py, pipeline/dlm4g/metrics/scores.py, pipeline/dlm4g/model, pipeline/dlm4g/text,
      pipeline/dlm4g/training/checkpoint.py, pipeline/dlm4g/training/dev.py]
    params: [train.dev_graphs]
    outs: [out/curves, out/training.json]

  aggregate:
    cmd: >-
      python -m stages.aggregate out/training.json out/alignment.json out/scores/overlap.json out/scores/grounding.json
      out/metrics.json out/signatures.json
    deps: [out/training.json, out/alignment.json, out/scores/overlap.json, out/scores/grounding.json,
      stages/aggregate.py, pipeline/dlm4g/metrics/scores.py]
    outs: [out/signatures.json]
    metrics: [out/metrics.json]

  report:
    cmd: python -m stages.report out/cases out/sample out/metrics.json out/signatures.json out/report.txt
    deps: [out/cases, out/sample, out/metrics.json, out/signatures.json,
      stages/report.py, pipeline/dlm4g/graph.py, pipeline/dlm4g/tables.py, pipeline/dlm4g/report]
    params: [cases.split, encode.target]
    outs: [out/report.txt]

plots:
  - out/curves/loss.json: {x: step, y: loss, title: Training loss}
  - out/curves/dev_bleu.json: {x: step, y: bleu_lc, title: Lower-cased BLEU on a dev sample}
  - out/curves/difficulty.json: {x: t, y: difficulty, title: Difficulty after the last round}
  - out/curves/schedule.json: {x: t, y: [baseline, learned], title: Signal kept at each time in the last round}
