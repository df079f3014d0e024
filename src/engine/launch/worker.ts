import { bootThread } from '../workflow/boot-thread';
import { launch } from './launch';

// The first session's thread boots while this one loads its code and the workspace.
launch(bootThread());
