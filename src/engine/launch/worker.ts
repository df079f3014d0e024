import { bootSessionThread } from '../workflow/boot-session-thread';
import { launch } from './launch';

// The first session's thread boots while this one loads its code and the workspace.
launch('worker', bootSessionThread());
