const steps = document.getElementById("steps"), slides = [...steps.children];
const [first, back, next] = ["first", "back", "next"].map(id => document.getElementById(id));
let shown = 0;
function show(wanted) {
  shown = Math.max(0, Math.min(slides.length - 1, wanted));
  slides.forEach((slide, place) => { slide.hidden = place !== shown; });
  first.disabled = back.disabled = shown === 0;
  next.disabled = shown === slides.length - 1;
  document.querySelector("output").value = `Step ${shown} of ${slides.length - 1}`;
}
first.onclick = () => show(0);
back.onclick = () => show(shown - 1);
next.onclick = () => show(shown + 1);
document.onkeydown = event => {
  const wanted = { ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: slides.length }[event.key];
  if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(wanted);
};
steps.className = "stepping";
document.querySelector("nav").hidden = slides.length < 2;
show(0);
