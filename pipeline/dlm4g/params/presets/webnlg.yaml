# The method `slots` on WebNLG 2017. Its sampling is tuned for speed; webnlg-best has the settings for quality.
data: {name: webnlg}
detect: {pairs: unexplained}
distil: {steps: 5000}
model: {decoder_layers: 2}
train: {steps: 12000, batch_size: 48, dev_graphs: 100}
sample: {steps: 8, candidates: 2, lazy: true, lengths: [0.2, 0.8], sure: 0.9, pace: quick, spellings: true}
baselines:
  templates: {templates: "The {relation} of {head} is {tail}."}
