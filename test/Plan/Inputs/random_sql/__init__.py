"""The parts of random_queries.py: tables, expressions, queries, and a way to run many of them."""
