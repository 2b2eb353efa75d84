# FlowSeq (Hu et al. 2024) at the size of paper-small: DiffuSeq's layout, with a straight path from noise to text.
extends: paper-small
model: {layout: joint, feed_forward: 304, self_conditioning: false}
diffusion: {loss: flow}
schedule: {kind: sqrt}
sample: {sampler: euler, steps: 1, blend: false}  # on dev, each further step scored lower
