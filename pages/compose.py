from kernelscope.widgets import show

show("compose")
