# The grounded method on WebNLG 2017, with 15 minutes of training on two slow cores.
data: {name: webnlg}
train: {steps: 4800, batch_size: 48, dev_graphs: 100}
sample: {spellings: true}
baselines:
  templates: {templates: "The {relation} of {head} is {tail}."}
