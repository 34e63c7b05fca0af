"""This package handles slow play: orders given ahead, standing answers, and the automa's rules in place of an absent
player.
"""
