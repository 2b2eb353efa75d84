# Direct-Transfer: the method `slots` learns from WebNLG 3.0 and is scored on GenWiki's test set, beside Rule-Based.
data: {name: webnlg3}
detector: {model: none}
model: {decoder_layers: 3}
train: {steps: 4500, rounds: 1, batch_size: 48, dev_graphs: 0}
schedule: {kind: sqrt, pairs: 256}
cases: {data: genwiki, edits: 0}
sample: {steps: 8, candidates: 6, likelihood: 2.0, lengths: [0.02, 0.3]}  # chosen on a sample of GenWiki's training set
baselines:
  templates: {rule-based: "{head} {relation} {tail}."}
