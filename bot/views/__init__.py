"""This package makes embeds, components and pictures from public views."""
