const slides = [...document.getElementById("steps").children];
const [back, next, nextHard] = ["back", "next", "next-hard"].map(id => document.getElementById(id));
const list = document.querySelector("select");
let shown = 0;
const hardAfter = () => slides.findIndex((slide, place) => place > shown && "hard" in slide.dataset);
function show(wanted) {
  shown = Math.max(0, Math.min(slides.length - 1, wanted));
  slides.forEach((slide, place) => { slide.hidden = place !== shown; });
  back.disabled = shown === 0;
  next.disabled = shown === slides.length - 1;
  nextHard.disabled = hardAfter() < 0;
  list.selectedIndex = shown;
  // The address keeps the place through a reload, without filling the history.
  location.replace(`#${shown}`);
}
const fromAddress = () => Number.parseInt(location.hash.slice(1), 10) || 0;
back.onclick = () => show(shown - 1);
next.onclick = () => show(shown + 1);
nextHard.onclick = () => show(hardAfter());
list.onchange = () => show(list.selectedIndex);
window.onhashchange = () => { if (fromAddress() !== shown) show(fromAddress()); };
document.onkeydown = event => {
  const wanted = { ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: slides.length }[event.key];
  if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(wanted);
};
document.body.className = "stepping";
document.querySelector("nav").hidden = slides.length < 2;
show(fromAddress());
