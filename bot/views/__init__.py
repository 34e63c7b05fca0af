"""Embeds, components and pictures, made from public views."""
