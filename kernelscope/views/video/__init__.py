"""The Video page: clips compared as dynamical systems, embedded and clustered."""

from kernelscope.views.video.page import view

__all__ = ["view"]
