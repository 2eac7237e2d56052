"""Screens on which an agent learns or plays."""
