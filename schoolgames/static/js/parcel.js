/** At the end of a game a present is chosen without leaving the table, where a lesson goes on. */

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement && form.matches(".parcel") && submitter instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const body = new FormData(form);
  body.set(submitter.name, submitter.value);
  body.set("at_table", "");
  form.inert = true;
  const response = await fetch(form.action, { method: "POST", body, redirect: "manual" }).catch(() => null);
  const present = response?.status === 200 ? await response.text().catch(() => null) : null;
  form.inert = false;
  if (present === null) return; // the choice stays, to be tapped again
  const around = form.closest("[tabindex]");
  if (around instanceof HTMLElement) around.focus();
  form.outerHTML = present;
});
