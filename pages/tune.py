from kernelscope.widgets import show

show("tune")
