"""Parsing files of any size: records in, formats out, in one process or on Ray."""
