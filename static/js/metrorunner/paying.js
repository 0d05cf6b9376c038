// A job card pays for one cube, so choosing one unticks a cube, and thinking again ticks it back.

document.addEventListener("change", ({ target }) => {
  if (target.name !== "discard") return;
  const cubes = [...target.form.querySelectorAll("[name='cubes[]']")];
  const wanted = Number(target.dataset.price) - Boolean(target.value);
  const ticked = cubes.filter((each) => each.checked);
  const spare = cubes.filter((each) => !each.checked);
  const cube =
    ticked.length > wanted ? ticked.pop() : (spare.find((each) => each.defaultChecked) ?? spare[0]);
  if (cube && ticked.length + cube.checked !== wanted) cube.click();
});
