# The model inside the package. WebNLG 3.0 trains on graphs of the 2017 test, so it is scored on its own dev set alone.
extends: webnlg
data: {name: webnlg3}
detector: {model: none}
distil: {steps: 6000, graphs: 60000}
train: {steps: 10000, dev_graphs: 200}
cases: {split: dev}
sample: {spellings: false}
