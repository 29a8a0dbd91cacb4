from kernelscope.widgets import show

show("systems")
