import { launch } from './launch';

launch(undefined);
