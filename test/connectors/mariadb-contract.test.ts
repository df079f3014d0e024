import { contract } from './contract';

contract('MariaDB');
