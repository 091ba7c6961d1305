import streamlit as st

from ui.controls import start_with

st.title("Diwan · ديوان", anchor=False)
st.html('<p class="centred">A studio for poets, on your own machine. Choose an example to begin.</p>')

st.subheader("Arabic free verse", anchor=False)
with st.container(horizontal=True, key="examples-arabic"):
    for word in ("أنا", "يا", "نحن", "امرأة"):
        if st.button(word):
            start_with("free-verse", "arabic", prompt=word)

st.subheader("Limericks that rhyme and scan", anchor=False)
with st.container(horizontal=True, key="examples-limericks"):
    for opening in ("There once was a dog on a boat", "My grandmother"):
        if st.button(opening):
            start_with("limerick", "limericks", prompt=opening, topic="")
    if st.button("One about the moon"):
        start_with("limerick", "limericks", prompt="", topic="the moon")

st.subheader("Urdu in Roman letters", anchor=False)
with st.container(horizontal=True, key="examples-urdu"):
    for line in ("محبت میں یہ دل کہاں سنتا ہے", "شام ڈھلی تو یاد کا دیا جل اٹھا"):
        if st.button(line):
            start_with("romanize", "urdu", prompt=line, direction="roman")

st.subheader("Ghazals that keep their bahr", anchor=False)
with st.container(horizontal=True, key="examples-ghazal"):
    for radif in ("nahin hota", "kya hai"):
        if st.button(f"One on the radif “{radif}”"):
            start_with("ghazal", "ghazal", prompt="", radif=radif, rhyme="")
