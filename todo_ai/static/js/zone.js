document.querySelector("[name=timezone]").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
