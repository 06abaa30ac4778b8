import { $, post } from "./kit.js";

async function signIn(code) {
  history.replaceState(null, "", "/host");
  try {
    await post("/api/sign-in", { code });
    location.reload();
  } catch (error) {
    Object.assign($("error"), { textContent: error.message, hidden: false });
  }
}

$("form").onsubmit = (event) => {
  event.preventDefault();
  signIn($("code").value);
};
// The QR code carries the code after the #, which is never sent as part of an address.
onhashchange = () => location.hash && signIn(location.hash.slice(1));
onhashchange();
