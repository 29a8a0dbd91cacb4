from kernelscope.widgets import show

show("strings")
