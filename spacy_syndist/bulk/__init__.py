"""Parsing files and streams: input formats, output formats and Ray."""
