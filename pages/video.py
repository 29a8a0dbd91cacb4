from kernelscope.widgets import show

show("video")
