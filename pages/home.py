from kernelscope.widgets import show

show("home")
