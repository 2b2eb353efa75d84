# A base for `dlm4g ablate` on the paper's method: a CPU trains each run in three minutes, on graphs of one or two triples.
extends: paper-small
data: {max_triples: 2}
detector: {model: none}
encode: {max_source: 48, max_target: 24}
train: {steps: 1400, dev_graphs: 0}
schedule: {pairs: 1024}
sample: {steps: 20}
semantic: {metrics: [meteor]}
intervals: {resamples: 100}
