"""This package plays Drillers (Czech Games Edition) against its Corporate Bot."""
