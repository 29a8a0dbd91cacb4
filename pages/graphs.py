from kernelscope.widgets import show

show("graphs")
