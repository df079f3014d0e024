import { contract } from './contract';

contract('SQLite');
