/** Signs in with the code that a card's QR link carries after the #. */

function useScannedCode() {
  const input = document.querySelector("input.code-input");
  if (!location.hash || !(input instanceof HTMLInputElement)) return;
  input.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  input.form?.submit();
}

window.addEventListener("hashchange", useScannedCode);
useScannedCode();
