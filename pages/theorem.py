from kernelscope.widgets import show

show("theorem")
