"""Sentences and typed words, from gettext catalogs."""
