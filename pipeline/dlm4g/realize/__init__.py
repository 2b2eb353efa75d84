"""From tokens to text: names, articles, pronouns and lists."""
