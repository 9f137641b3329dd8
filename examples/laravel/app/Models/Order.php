<?php

namespace App\Models;

use Illuminate\Support\Str;

class Order extends KeyedByTime
{
    protected function isValidKey(mixed $value): bool
    {
        return Str::isUuid($value);
    }
}
