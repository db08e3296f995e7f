// From here on, the offline page shows and takes nothing until someone signs in.
import { signedOut } from "./outbox.js";

signedOut();
