// Streamlit calls this with every reply. It waits for the runtime that loader.js starts, and hands over.

export default async (component) => {
  if (!window.kernelscope) await new Promise((ready) => window.addEventListener("kernelscope", ready));
  return window.kernelscope.deliver(component);
};
