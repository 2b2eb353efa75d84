# A base for `dlm4g ablate` on a CPU: short training, the dev split, and nothing that the tables do not show.
data: {name: webnlg}
train: {steps: 1200, dev_graphs: 0}
cases: {split: dev, edits: 300}
sample: {candidates: 2, spellings: true}
semantic: {metrics: []}
intervals: {resamples: 100}
