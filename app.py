"""Kernelscope. Start it with `kernelscope`, or with `streamlit run app.py`."""

import streamlit as st

from kernelscope.hosts.streamlit import navigate, server_options


def site() -> None:
    navigate()


app = st.App(site, **server_options())
