"""Before a graph is planned: choosing its facts, and giving each relation its phrase, the user's or the model's."""
