"""The studio's entry: theme and navigation. Start it with `diwan app`."""

from pathlib import Path

import streamlit as st
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

import poetry_engine
from ui import style

PAGES = Path(__file__).parent / "pages"
FONTS = Path(poetry_engine.__file__).parent / "fonts"


def main() -> None:
    st.set_page_config(page_title="Diwan", page_icon="📜")
    style.apply()
    pages = [
        st.Page(PAGES / "home.py", title="Diwan", default=True),
        st.Page(PAGES / "arabic.py", title="Arabic"),
        st.Page(PAGES / "limericks.py", title="Limericks"),
        st.Page(PAGES / "urdu.py", title="Urdu"),
        st.Page(PAGES / "ghazal.py", title="Ghazal"),
        st.Page(PAGES / "scan.py", title="Scan"),
    ]
    st.navigation(pages, position="top").run()


# As an App, so that opening a page by its address still runs `main`.
app = st.App(main, routes=[Mount("/fonts", StaticFiles(directory=FONTS))])

if __name__ == "__main__":  # run as a plain script, as AppTest does
    main()
