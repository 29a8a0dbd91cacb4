from kernelscope.widgets import show

show("mercer")
