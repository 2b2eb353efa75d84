# The grounded method on WebNLG 2017.
data: {name: webnlg}
distil: {steps: 5000}
train: {steps: 9000, batch_size: 48}
sample: {steps: 8, candidates: 4, lengths: [0.2, 0.8], sure: 0.9, spellings: true}
baselines:
  templates: {templates: "The {relation} of {head} is {tail}."}
