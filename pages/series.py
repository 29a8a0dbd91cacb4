from kernelscope.hosts.streamlit import show

show("series")
