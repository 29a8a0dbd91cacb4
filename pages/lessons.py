from kernelscope.widgets import show

show("lessons")
