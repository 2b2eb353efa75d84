"""The baselines are the systems that ours is compared with. None of them ever stands in for the model."""
