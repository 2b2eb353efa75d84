# The method `slots` on the synthetic corpus: the whole pipeline in a few minutes.
data: {graphs: 1500}
detector: {steps: 100}
train: {steps: 1000, save_every: 200, dev_every: 250, dev_graphs: 100}
cases: {edits: 100}
sample: {candidates: 4}
baselines:
  templates: {templates: "The {relation} of {head} is {tail}."}
