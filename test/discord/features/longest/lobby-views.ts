export async function* longest(views, render) {
  yield views.helpView(render);
}
