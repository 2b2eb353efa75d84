# The grounded method on WebNLG 2017.
data: {name: webnlg}
train: {steps: 7000, batch_size: 48}
sample: {spellings: true}
baselines:
  templates: {templates: "The {relation} of {head} is {tail}."}
