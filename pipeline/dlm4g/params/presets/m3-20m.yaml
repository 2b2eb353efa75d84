# The paper's molecule model, for a GPU node: DLM4G-2 on (atom, bond, atom) triples.
extends: paper-63m
method: molecules
data: {name: m3-20m}
detector: {model: none}
encode:
  pieces: 30000
  max_source: 1024  # 146 bonds
  max_target: 256
zero_shot: {instruction: Write one sentence or a short paragraph that describes the molecule with this SMILES string.}
baselines:
  retrieval: {random: random, nearest: nearest}
