"""This package reads a card's own words, in English: first its words, then each sentence's parse, then
what that means.
"""
