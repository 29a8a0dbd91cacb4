from kernelscope.widgets import show

show("explore")
